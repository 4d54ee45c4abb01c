# environment.yml with LibTorch's CUDA build, and the Qt and VTK that solve with it. `./run --cuda` installs it.
channels: [conda-forge, nodefaults]
dependencies:
  # Tools
  - cxx-compiler
  - binutils # Under the plain names that CMake looks for
  - cmake
  - ninja
  - ccache
  # Geometry and the network
  - eigen=5.0
  - embree=4.4
  - libboost-headers
  - libtorch=2.10.*=cuda130*
  - cuda-cudart-dev
  - cuda-libraries-dev
  - cuda-nvcc
  - cuda-nvtx-dev
  - meshoptimizer
  - nanoflann
  - tbb-devel
  # Files and the command line
  - cli11
  - libsqlite
  - sqlite>=3.50 # An older one, which VTK would accept, overwrites libsqlite's files
  - nlohmann_json=3.12
  # Tests
  - benchmark
  - gtest
  - rapidcheck
  # Not in the server build, from here on
  - assimp=6.0
  - libjpeg-turbo>=3
  - libpng
  - qt6-main=6.11
  - vtk-base=9.6
  # Unused, but VTK's CMake package fails to load without them
  - expat
  - libgl-devel
  - liblzma-devel
  - vtk-io-ffmpeg=9.6
