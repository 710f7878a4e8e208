# What ./steps installs into .deps/ where it may not use apt. The CUDA toolkit is optional: docs/setup.md.
# ./steps adds openmpi, openblas, cccl and Python's packages only where a lesson can use them.
name: cuda-steps
channels:
  - conda-forge
  - nodefaults
dependencies:
  # conda-forge's libraries link only with its own compiler. CUDA 12.8 to 13 all accept g++ 13.
  - gxx=13
  - binutils
  - cmake>=3.22
  - ninja
  - cli11
  - fmt
  - nlohmann_json
  - cmark-gfm
  - pugixml
  - libarchive
  - catch2
  - libboost-devel
  - libpng
  - zlib
  - libjpeg-turbo
  - pcre2
