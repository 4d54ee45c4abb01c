# environment.yml with LibTorch's CUDA build, and the Qt and VTK that solve with it. `./run --cuda` installs it.
channels: [conda-forge, nodefaults]
dependencies:
  # Tools
  - gxx=16
  - binutils # Under the plain names that CMake looks for
  - cmake=4.4
  - ninja
  - ccache
  # Geometry and the network
  - eigen=5.0
  - embree=4.4
  - libboost-headers
  - libtorch=2.10.*=cuda130*
  - meshoptimizer
  - nanoflann
  - tbb-devel
  # Files and the command line
  - cli11
  - libsqlite
  - sqlite>=3.50 # An older one, which VTK would accept, overwrites libsqlite's files
  - nlohmann_json=3.12
  - zlib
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
