#include "checks/link/Library.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

namespace mpilint {

static constexpr std::pair<LibraryKind, llvm::StringLiteral> Rows[] = {
    {LibraryKind::Plain,
     "gets getchar getc fgetc fgets getline getch scanf fscanf fclose rand srand random srandom "
     "rand_r drand48 srand48 lrand48 sleep usleep nanosleep gethostname getenv system qsort close "
     "write unlink remove itoa strdup strtok free omp_get_thread_num omp_get_num_threads "
     "omp_get_max_threads omp_set_num_threads"},
    {LibraryKind::Allocates,
     "malloc calloc realloc alloca valloc aligned_alloc memalign posix_memalign resize allocate"},
    {LibraryKind::Prints, "printf fprintf sprintf snprintf wprintf fwprintf swprintf puts fputs "
                          "putchar fflush perror"},
    {LibraryKind::Parses, "strtol strtoll strtoul strtoull strtod strtof strtold strtoimax "
                          "strtoumax stoi stol stoll stoul stoull stof stod stold sscanf getopt "
                          "getopt_long getopt_long_only"},
    {LibraryKind::Compares, "atoi atol atoll atof strcmp strncmp strcasecmp strncasecmp memcmp"},
    {LibraryKind::Opens, "fopen fopen64"},
    {LibraryKind::TellsTime, "time clock now gettimeofday clock_gettime omp_get_wtime getpid"},
    {LibraryKind::TellsFileSize, "ftell ftello lseek lseek64 tellg tellp file_size"},
    {LibraryKind::TellsLength,
     "strlen strnlen wcslen size length count distance capacity find fread read gcount"},
    {LibraryKind::Locks,
     "pthread_mutex_lock pthread_mutex_trylock pthread_mutex_timedlock pthread_spin_lock "
     "pthread_spin_trylock pthread_rwlock_wrlock sem_wait mtx_lock mtx_trylock omp_set_lock "
     "omp_set_nest_lock omp_test_lock omp_test_nest_lock lock try_lock lock_guard unique_lock "
     "scoped_lock acquire test_and_set compare_exchange_weak compare_exchange_strong"},
    {LibraryKind::Joins, "pthread_join thrd_join join get wait"}};

llvm::StringRef plainLibraryName(llvm::StringRef Name) {
  Name.consume_front("__builtin_");
  if (Name.consume_back("_chk"))
    Name.consume_front("__");
  return Name;
}

LibraryKind libraryKindOf(llvm::StringRef Name) {
  static const llvm::StringMap<LibraryKind> ByName = [] {
    llvm::StringMap<LibraryKind> Kinds;
    for (auto [Kind, Names] : Rows)
      for (llvm::StringRef Each : llvm::split(Names, ' '))
        Kinds[Each] = Kind;
    return Kinds;
  }();
  return ByName.lookup(plainLibraryName(Name));
}

} // namespace mpilint
