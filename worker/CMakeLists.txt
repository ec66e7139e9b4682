find_package(TBB REQUIRED)
find_package(tomlplusplus REQUIRED)

target_include_directories(tusk PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(tusk PRIVATE TBB::tbb tomlplusplus::tomlplusplus)
target_sources(tusk PRIVATE
  basic_service.cc
  body_view.cc
  config_keys.cc
  config_reader.cc
  config_writer.cc
  crowd/answers.cc
  crowd/avoidance.cc
  crowd/crowd.cc
  crowd/formation.cc
  crowd/navigator.cc
  crowd/orca.cc
  crowd/request_desk.cc
  crowd/roster.cc
  crowd/route.cc
  crowd/turns.cc
  crowd/walker.cc
  dispatcher_base.cc
  job_queue.cc
  metrics.cc
  path_memo.cc
  plane_domain.cc
  plane_inspector.cc
  room_domain.cc
  room_service.cc
  rule_book.cc
  scheduler.cc
  service.cc
  star_domain.cc
  star_service.cc
  step_plan.cc
  task_gate.cc
  tbb_executor.cc
  thread_executor.cc
)
