"""Raff's analysis as one would script it around lifelines and XGBoost, for the baselines."""

import warnings

PUBLISHED = {
    "objective": "survival:cox",
    "eta": 0.021268,
    "max_depth": 8,
    "subsample": 0.2021,
    "colsample_bytree": 0.37,
    "colsample_bylevel": 0.70855,
    "lambda": 1.498,
}
_LEFT_OUT = ["Time to Implement", "Reproduced", "Venue", "Primary Topic", "Authors Reply", "Type"]


def load():
    """Import the libraries, so that the work is timed without them."""
    import lifelines  # noqa: F401
    import sklearn.model_selection  # noqa: F401
    import xgboost  # noqa: F401

    warnings.simplefilter("ignore")


def encode(table):
    counts = [name.removeprefix("Normalized ") for name in table if name.startswith("Normalized")]
    x = table.drop(columns=[*_LEFT_OUT, *counts, "Normalized Total Tables and Figures"])
    return x.apply(lambda c: c.factorize(sort=True)[0] if c.dtype == object else c).astype(float)


def read(path):
    """The answers, days and outcomes of the timed rows, with failures censored at the mean."""
    import pandas as pd

    table = pd.read_csv(path)
    success = table.Reproduced == "Yes"
    days = pd.to_numeric(table["Time to Implement"], errors="coerce")
    days = days.where(success, days[success].mean()).dropna()
    return encode(table).loc[days.index], days, success[days.index]


def boost(x, days, success, rounds=120, **settings):
    import xgboost

    labels = (days + 0.5).where(success, -days - 0.5)
    return xgboost.train(PUBLISHED | settings, xgboost.DMatrix(x.values, labels), rounds)


def cox(x, days, success, penalty=0.01):
    from lifelines import CoxPHFitter

    return CoxPHFitter(penalizer=penalty).fit(
        x.assign(days=days, success=success), "days", "success"
    )


def classical(x, days, success):
    from lifelines import KaplanMeierFitter, statistics

    for _, rows in x.groupby("Paper Readability"):
        KaplanMeierFitter().fit(days[rows.index], success[rows.index])
    for name in x:
        statistics.logrank_test(
            days[high := x[name] > x[name].mean()], days[~high], success[high], success[~high]
        )
    frame = x.assign(days=days, success=success)
    statistics.proportional_hazard_test(cox(x, days, success), frame)
    cox(x, days.where(success, days[success].median()), success)


def cross_validate(x, days, success, *, seed=0, folds=10, linear=False, **settings):
    from lifelines.utils import concordance_index
    from sklearn.model_selection import StratifiedKFold

    scores = []
    for seen, unseen in StratifiedKFold(folds, shuffle=True, random_state=seed).split(x, success):
        fitted, held = ([part.iloc[rows] for part in (x, days, success)] for rows in (seen, unseen))
        risks = [boost(*fitted, **settings).inplace_predict(held[0].values)]
        if linear:
            risks.append(cox(*fitted).predict_partial_hazard(held[0]))
        scores += [concordance_index(held[1], -risk, held[2]) for risk in risks]
    return sum(scores) / len(scores)


def tune(x, days, success):
    import optuna

    def objective(trial):
        settings = {
            "rounds": trial.suggest_int("rounds", 20, 150, log=True),
            "eta": trial.suggest_float("eta", 0.01, 0.3, log=True),
            "max_depth": trial.suggest_int("max_depth", 1, 8),
            "subsample": trial.suggest_float("subsample", 0.2, 1),
            "colsample_bytree": trial.suggest_float("colsample_bytree", 0.2, 1),
            "lambda": trial.suggest_float("lambda", 0.1, 30, log=True),
        }
        return -cross_validate(x, days, success, folds=3, **settings)

    optuna.create_study(sampler=optuna.samplers.TPESampler(seed=0)).optimize(objective, 20)
