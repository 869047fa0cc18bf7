# For rattler-build and the packages of conda-forge; docs/install.md has the command.
context:
  version: "0.1.0"
  llvm: "22"

package:
  name: mpilint
  version: ${{ version }}

source:
  path: ../../..

build:
  number: 0
  skip: not linux
  script:
    # Installing rewrites "$PREFIX/bin/clang" inside the programs. No other string may share its
    # tail, as "clang" does with GNU ld, or with lld at -O2.
    - export LDFLAGS="$LDFLAGS -fuse-ld=lld -Wl,-O1"
    - cmake -B build -G Ninja $CMAKE_ARGS -DClang_ROOT="$PREFIX" -DBUILD_TESTING=OFF
    - cmake --build build --parallel "$CPU_COUNT"
    - cmake --install build --strip

requirements:
  build:
    - ${{ compiler('c') }}
    - ${{ compiler('cxx') }}
    - ${{ stdlib('c') }}
    - cmake >=3.20
    - cmark-gfm
    - lld
    - ninja
  host:
    - clangdev ${{ llvm }}.*
    - libclang-cpp ${{ llvm }}.*
    - llvm ${{ llvm }}.*
    - llvmdev ${{ llvm }}.*
    - zlib
    - zstd
  run:
    # What no linker sees: the headers of Clang, C and C++, and the program that loads the plugin.
    - ${{ pin_compatible('clangxx', upper_bound='x.x') }}
    - ${{ pin_compatible('clang-tools', upper_bound='x.x') }}

tests:
  - package_contents:
      bin: [mpilint, mpilint-clangd]
      files: [lib/mpilint.so, lib/cmake/mpilint/mpilintConfig.cmake, share/man/man1/mpilint.1]
  - requirements:
      run: [mpich]
    files:
      source: [tool/example/tournament.c]
    script:
      - mpilint --version | grep -F "mpilint ${{ version }} "
      - mpilint tool/example/tournament.c -- > command.txt || test $? = 1
      - clang-tidy --load="$PREFIX/lib/mpilint.so" tool/example/tournament.c -- -I"$PREFIX/include" > plugin.txt
      - grep mpilint-type-mismatch command.txt
      - grep mpilint-type-mismatch plugin.txt
      - mpilint-clangd --version

about:
  summary: Static analyzer for MPI misuse in C and C++
  license: Apache-2.0
  license_file: LICENSE
