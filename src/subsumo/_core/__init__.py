"""What every model is built on: array types, kernels, threads, devices, calibration and the estimator base."""
