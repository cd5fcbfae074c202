"""Array types that the kernels share."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Costs = NDArray[np.int32]
