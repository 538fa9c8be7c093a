"""Prints the usual packages' text metrics as JSON.

Usage: reference_metrics.py FILE, which holds pairs of texts and sets of pairs of feature vectors.
"""

import json
import sys
from pathlib import Path

import numpy as np
from nltk import ngrams
from nltk.translate.bleu_score import SmoothingFunction, sentence_bleu
from rouge_score.rouge_scorer import RougeScorer
from rouge_score.tokenizers import DefaultTokenizer

# MAUVE imports these only to make features, which are given here, and they are slow to load.
sys.modules["torch"] = sys.modules["transformers"] = None


def main():
    from mauve import compute_mauve

    given = json.loads(Path(sys.argv[1]).read_text())
    pairs = [[DefaultTokenizer().tokenize(text) for text in pair] for pair in given["texts"]]
    answers = [answer for _, answer in pairs]
    smoothing = SmoothingFunction().method1
    against_others = [
        sentence_bleu(answers[:index] + answers[index + 1 :], answer, smoothing_function=smoothing)
        for index, answer in enumerate(answers)
    ]
    grams = [[gram for answer in answers for gram in ngrams(answer, order)] for order in (1, 2)]
    sides = [np.array(features).transpose(1, 0, 2) for features in given["features"]]
    figures = {
        "bleu_1": [sentence_bleu([wanted], answer, weights=(1,)) for wanted, answer in pairs],
        "rouge_l": [RougeScorer(["rougeL"]).score(*pair)["rougeL"].fmeasure for pair in given["texts"]],
        "self_bleu": [np.mean(against_others)],
        "distinct": [len(set(own)) / len(own) for own in grams],
        "mauve": [compute_mauve(p_features=p, q_features=q).mauve for p, q in sides],
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
