"""The four small tables that come with scikit-learn."""

lazy from sklearn import datasets

from efslp.datasets.dataset import Dataset
from efslp.errors import InputError

_LOADERS = {
    "iris": "load_iris",
    "wine": "load_wine",
    "breast cancer": "load_breast_cancer",
    "handwritten digits": "load_digits",
}
BUNDLED = tuple(_LOADERS)


def bundled(name: str) -> Dataset:
    if name not in BUNDLED:
        raise InputError(f"the built-in tables are {', '.join(BUNDLED)}, not {name!r}")
    table = getattr(datasets, _LOADERS[name])()
    return Dataset(
        inputs=table.data,
        classes=table.target,
        class_names=tuple(map(str, table.target_names)),
        input_names=tuple(map(str, table.feature_names)),
        image_shape=table.images.shape[1:] if "images" in table else None,
    )
