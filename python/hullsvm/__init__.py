"""Support vector machines by geometry."""

from ._classifiers import SVC, HardMarginSVC, NuSVC
from ._core import Figure
from ._core import version as __version__
from ._errors import Error, OverlapError
from ._laboratory import Breakpoint, Path, Run, Step, Trace, path, trace
from ._model import Model, load_model
from ._one_class import OneClassSVM
from ._pair import NearestPair, nearest_pair
from ._regressors import SVR, NuSVR

__all__ = [
    "SVC",
    "SVR",
    "Breakpoint",
    "Error",
    "Figure",
    "HardMarginSVC",
    "Model",
    "NearestPair",
    "NuSVC",
    "NuSVR",
    "OneClassSVM",
    "OverlapError",
    "Path",
    "Run",
    "Step",
    "Trace",
    "__version__",
    "load_model",
    "nearest_pair",
    "path",
    "trace",
]
