add_executable(sample_store_test sample_store_test.cc ../crashes/watched_disk.cc)
hivebase_configure(sample_store_test)
target_link_libraries(sample_store_test PRIVATE test_support GTest::gmock_main)
add_test(NAME sample_store_test COMMAND sample_store_test --gtest_brief=1)
set_tests_properties(sample_store_test PROPERTIES ENVIRONMENT TZ=UTC)

add_executable(make_sample_store make_sample_store.cc)
hivebase_configure(make_sample_store)
target_link_libraries(make_sample_store PRIVATE test_support)
add_custom_target(sample_store COMMAND ${CMAKE_COMMAND} -E env TZ=UTC
                  $<TARGET_FILE:make_sample_store> ${CMAKE_CURRENT_SOURCE_DIR})
