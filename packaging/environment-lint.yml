# Apart from the build's environment, whose Qt pins another LLVM.
channels: [conda-forge, nodefaults]
dependencies:
  - clang=22
  - clang-tools=22
