"""Sentences worth reading for each item of the MLI checklist."""

from reprodesk.pdf.prose import Prose
from reprodesk.pdf.suggestions import Place

_MOST = 5
#: The starts of words and phrases that signal each item.
_CUES = {
    "MLI-1": (
        "inclusion criteri", "exclusion criteri", "were excluded", "cross-valid", "cross valid",
        "training set", "test set", "validation set", "held-out", "preprocess", "pre-process",
        "randomly split", "cohort", "experimental set",
    ),
    "MLI-2": (
        "accuracy", "auc", "auroc", "area under", "precision", "recall ", "f1", "f-measure",
        "specificity", "confidence interval", "squared error", "error rate", "evaluation metric",
    ),
    "MLI-3": ("calibrat", "brier", "reliability diagram", "hosmer", "platt scaling", "isotonic"),
    "MLI-4": (
        "feature importance", "variable importance", "top predictor", "important feature",
        "most predictive", "top feature", "most informative", "odds ratio", "feature selection",
    ),
    "MLI-5": (
        "sensitivity analys", "partial dependence", "sensitivity to", "sensitive to", "sobol",
        "ablation", "robustness to",
    ),
    "MLI-6": (
        "decision curve", "net benefit", "misclassification cost", "cost-sensitive",
        "decision threshold", "operating point", "clinical utility",
    ),
    "MLI-7": (
        "interpretab", "explainab", "global explanation", "surrogate model", "decision rule",
        "nomogram", "learned rules", "regression coefficients",
    ),
    "MLI-8": (
        "shap ", "shapley", "lime ", "saliency", "grad-cam", "local explanation", "attribution",
        "counterfactual expl", "individual prediction", "attention map", "attention weight",
    ),
    "MLI-9": (
        "trained models", "model weights", "checkpoints", "web service", "web application",
        "online calculator", "api ", "programming interface", "docker", "models are available",
    ),
    "MLI-10": ("source code", "github", "gitlab", "our code", "open source", "open-source"),
}  # fmt: skip


def find_passages(text: Prose, code: tuple[Place, ...]) -> dict[str, tuple[Place, ...]]:
    """The sentences with the most cues come first. `code` is the evidence on released code."""
    passages = {}
    for item, cues in _CUES.items():
        ranked = sorted(
            text.sentences(cues),
            key=lambda s: -sum(cue in s.lower for cue in cues) - 0.5 * ("we " in s.lower),
        )
        passages[item] = text.places(ranked, _MOST)
    passages["MLI-10"] = tuple(dict.fromkeys(code + passages["MLI-10"]))[:_MOST]
    return passages
