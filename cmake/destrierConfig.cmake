include("${CMAKE_CURRENT_LIST_DIR}/LinkDependencies.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/destrierTargets.cmake")
