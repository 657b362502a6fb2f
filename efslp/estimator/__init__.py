"""The network as a scikit-learn classifier, with its defaults and its saved form."""

lazy from efslp.estimator.perceptron import FuzzyPerceptron

__all__ = ["FuzzyPerceptron"]
