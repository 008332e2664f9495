"""What everything else stands on: errors, progress, atomic writes, kernels, downloads, threads."""
