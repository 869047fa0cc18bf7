- id: mpilint
  name: mpilint
  description: Find MPI misuse in the C, C++, Fortran and Java files of a commit, with the mpilint on PATH.
  entry: |
    sh -c 'command -v mpilint > /dev/null && exec mpilint --allow-empty "$@"
    echo "mpilint is not on PATH. Unpack mpilint-VERSION-linux-ARCH.tar.gz anywhere, and add its bin folder to PATH."
    echo "In the source of mpilint, \"tool/bootstrap dist\" writes that archive; docs/install.md has other ways."
    echo "To commit once without this hook: SKIP=mpilint git commit"
    exit 2' mpilint
  language: system
  files: (?i)\.(c|cc|cp|cpp|cxx|c\+\+|h|hh|hpp|hxx|h\+\+|inl|ipp|tpp|tcc|cu|cuh|f|for|ftn|fpp|f77|f90|f95|f03|f08|java)$
  # One run sees all the files, shares what it learns among them, and is parallel by itself.
  require_serial: true
