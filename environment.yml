# Today's V8 (14.6, as Node's shared library) and PoCL. See docs/building.md.
name: webcl
channels:
  - conda-forge
  - nodefaults
dependencies:
  - nodejs=26
  - pocl-cpu=7.1
  - ocl-icd
