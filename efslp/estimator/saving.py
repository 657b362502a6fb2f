"""A fitted `FuzzyPerceptron` as a model file's metadata and arrays. See docs/model-files.md."""

import json
from typing import Any

import numpy as np
from sklearn.utils.validation import check_is_fitted

from efslp.datasets.fuzzify import Fuzzifier
from efslp.errors import InputError
from efslp.network.model_file import Arrays, Metadata
from efslp.network.network import Network
from efslp.network.settings import OWN_RULE, Settings
from efslp.network.trainer import HISTORY_COLUMNS

KIND = "perceptron"
# Format 1 is older than these settings. Its models learned and answered with these values.
_FORMAT_1 = {"factor": "value", "net_breaks_ties": False}


def pack(net: Any) -> tuple[Metadata, Arrays]:
    check_is_fitted(net)
    network, fuzzifier, arguments = net.network_, net.fuzzifier_, net.get_params()
    if isinstance(net.random_state, np.random.RandomState):
        arguments["random_state"] = network.settings.seed
    arguments["hidden"] = np.ravel(net.hidden).tolist()
    settings = vars(network.settings).copy()
    for part in arguments, settings:
        if callable(part["rule"]):
            part["rule"] = OWN_RULE
    metadata = {
        "arguments": arguments,
        "settings": settings,
        "classes": net.classes_.tolist(),
        "class_type": "str" if net.classes_.dtype.kind == "U" else net.classes_.dtype.name,
        "columns": list(getattr(net, "feature_names_in_", [])),
        "fuzzify": {"kind": fuzzifier.kind, "sets": fuzzifier.sets},
        "epochs": net.n_epochs_,
        "rows_seen": net.n_rows_seen_,
        "stop_reason": net.stop_reason_,
        "summary": net.summary_,
        "extra": net.extra_,
    }
    history = [[row[name] for name in HISTORY_COLUMNS] for row in net.history_]
    arrays = {
        "marks": fuzzifier.marks,
        "crisp": fuzzifier.crisp,
        "mean": net.mean_,
        "history": np.array(history, float).reshape(-1, len(HISTORY_COLUMNS)),
    }
    try:
        # GridSearchCV hands over NumPy's numbers, which JSON does not take.
        plain = json.loads(json.dumps(metadata, default=np.generic.item, allow_nan=False))
    except (TypeError, ValueError) as error:
        raise InputError("only text and numbers can be saved as labels or extra data") from error
    return plain, arrays | _weights(network)


def unpack(net: Any, metadata: Metadata, arrays: Arrays) -> None:
    """Make `net` the saved estimator."""
    try:
        _unpack(net, metadata, arrays)
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        raise InputError("the model file is damaged: its parts do not fit together") from error


def _unpack(net: Any, metadata: Metadata, arrays: Arrays) -> None:
    net.set_params(**metadata["arguments"] | {"hidden": tuple(metadata["arguments"]["hidden"])})
    if metadata["class_type"] not in (*np.sctypeDict, "object", "str"):
        raise ValueError("class_type")
    net.classes_ = np.array(metadata["classes"], metadata["class_type"])
    net.n_features_in_ = len(arrays["marks"])
    if metadata["columns"]:
        net.feature_names_in_ = np.array(metadata["columns"], object).reshape(net.n_features_in_)
    kind, sets = metadata["fuzzify"]["kind"], metadata["fuzzify"]["sets"]
    net.fuzzifier_ = Fuzzifier(kind, sets, arrays["marks"], arrays["crisp"])
    settings = Settings(**_FORMAT_1 | metadata["settings"])
    if "factor" not in metadata["settings"] and settings.rule in ("paper", "conventional"):
        net.options = {"factor": settings.factor} | (net.options or {})  # for a new `fit` too
    net.network_ = Network.blank(settings, net.fuzzifier_.n_memberships, len(net.classes_))
    for name, view in _weights(net.network_).items():
        if arrays[name].shape != view.shape or not np.isfinite(arrays[name]).all():
            raise ValueError(name)
        view[:] = arrays[name]
    net.network_.predict(net.fuzzifier_(arrays["marks"].T))  # Fails now rather than in use.
    net.mean_ = arrays["mean"].reshape(net.network_.n_inputs)
    net.history_ = [
        dict(zip(HISTORY_COLUMNS, [int(epoch), *rest], strict=True))
        for epoch, *rest in arrays["history"].tolist()
    ]
    net.n_epochs_, net.n_rows_seen_ = int(metadata["epochs"]), int(metadata["rows_seen"])
    net.stop_reason_, net.summary_ = str(metadata["stop_reason"]), str(metadata["summary"])
    net.extra_ = dict(metadata["extra"])


def _weights(network: Network) -> Arrays:
    """Views of the weights, by their names in the file."""
    return {
        f"layer{number}.{name}": array
        for number, layer in enumerate(network.layers)
        for name, array in layer._asdict().items()
        if name != "table" or network.has_table
    }
