"""Array types and compiler settings that the kernels share."""

import numpy as np
from numpy.typing import NDArray

from fildefer.core.jit import kernel

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Costs = NDArray[np.int32]

# No kernel allocates, so none needs reference counts. Leaving out unused wrappers shortens compiling.
entry = kernel(_nrt=False, error_model="numpy", no_cfunc_wrapper=True)
inner = kernel(_nrt=False, error_model="numpy", no_cfunc_wrapper=True, no_cpython_wrapper=True)
