"""The methods that Wang et al. set beside DPAM."""
