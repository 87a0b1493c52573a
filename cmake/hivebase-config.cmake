include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/static_link.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/hivebase-targets.cmake)

# Only find_package(hivebase COMPONENTS server) needs the wire protocols' libraries.
if("server" IN_LIST hivebase_FIND_COMPONENTS)
  include(${CMAKE_CURRENT_LIST_DIR}/server_dependencies.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/hivebase-server-targets.cmake)
endif()
