# Everything comes from the system: configuring downloads nothing.
find_package(Threads REQUIRED)
find_package(TBB 2021.5 CONFIG REQUIRED)
find_package(fmt 8 CONFIG REQUIRED)
find_package(nlohmann_json 3.10 CONFIG REQUIRED)
find_package(CLI11 2.1 CONFIG REQUIRED)

find_package(PkgConfig REQUIRED)
pkg_check_modules(GMPXX REQUIRED IMPORTED_TARGET GLOBAL gmpxx)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash>=0.8)
pkg_check_modules(NAUTY REQUIRED nauty)

# The shared nauty loads cliquer, which is GPL; the parts that we take from the archive do not.
find_library(NAUTY_LIBRARY NAMES libnauty.a nauty HINTS ${NAUTY_LIBRARY_DIRS} REQUIRED)
add_library(nauty::nauty UNKNOWN IMPORTED)
set_target_properties(nauty::nauty PROPERTIES
  IMPORTED_LOCATION "${NAUTY_LIBRARY}"
  INTERFACE_INCLUDE_DIRECTORIES "${NAUTY_INCLUDE_DIRS}")
