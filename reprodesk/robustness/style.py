"""How a text is written, apart from what it says. The measures are for English."""

import math
import re
import warnings

with warnings.catch_warnings(action="ignore"):  # its Dutch word list holds a stray backslash
    import readability

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[^\sa-z\d])|\n\n")
_TOKEN = re.compile(r"\w+(?:['’.-]\w+)*")
# The library's syllable counter gives "the" none, so the grades built on it (Flesch) are left out.
_MEASURES = {
    "words": "Length in words",
    "sentences": "Length in sentences",
    "words_per_sentence": "Words per sentence",
    "characters_per_word": "Letters per word",
    "type_token_ratio": "Distinct words per word",
    "ARI": "Automated readability index",
    "Coleman-Liau": "Coleman-Liau grade",
    "LIX": "LIX difficulty",
    "DaleChallIndex": "Dale-Chall difficulty",
}
_CLASSES = {
    "pronoun": "Pronouns",
    "preposition": "Prepositions",
    "conjunction": "Conjunctions",
    "auxverb": "Modal verbs",
    "tobeverb": "Forms of “to be”",
    "nominalization": "Nouns in -tion, -ment, -ence, -ance",
}
NAMES = (*_MEASURES.values(), *(f"{name} per word" for name in (*_CLASSES.values(), "Numbers")))


def style(text: str) -> list[float]:
    """The measures under `NAMES`."""
    sentences = [tokens for part in _SENTENCE_END.split(text) if (tokens := _TOKEN.findall(part))]
    try:
        found = readability.getmeasures("\n".join(map(" ".join, sentences)))
    except ValueError:  # it has no words
        return [math.nan] * len(NAMES)
    measures = found["readability grades"] | found["sentence info"]
    counts = [found["word usage"][key] for key in _CLASSES]
    counts.append(sum(token[0].isdigit() for tokens in sentences for token in tokens))
    return [*(measures[key] for key in _MEASURES), *(n / measures["words"] for n in counts)]
