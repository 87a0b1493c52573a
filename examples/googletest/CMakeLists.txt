cmake_minimum_required(VERSION 3.25)
project(visits CXX)

# Uses an installed Hivebase, or else builds the one at -DHIVEBASE_URL=...
include(FetchContent)
FetchContent_Declare(hivebase GIT_REPOSITORY "${HIVEBASE_URL}" GIT_TAG main FIND_PACKAGE_ARGS 0.1)
FetchContent_MakeAvailable(hivebase)
find_package(GTest REQUIRED)

add_executable(visits_test visits_test.cc)
target_link_libraries(visits_test PRIVATE hivebase::gtest GTest::gmock_main)
hivebase_link_statically(visits_test)

enable_testing()
add_test(NAME visits_test COMMAND visits_test)
