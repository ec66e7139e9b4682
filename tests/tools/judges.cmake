# Real maps with exact answers, and programs that judge the command against them, where they lie
# beside the checkout; without them each test shows as skipped. `tools/dev test` leaves out
# the tests labelled "long".
get_filename_component(shared ${PROJECT_SOURCE_DIR}/../shared ABSOLUTE)

# tusk_add_judge(NAME PROGRAM LABEL PATTERNS...), with patterns relative to the shared folder.
function(tusk_add_judge name program label)
  list(TRANSFORM ARGN PREPEND ${shared}/)
  file(GLOB inputs ${ARGN})
  if(inputs AND EXISTS ${shared}/tools/${program})
    add_test(NAME judge.${name} COMMAND ${shared}/tools/${program} ${tusk_program} ${inputs})
  else()
    add_test(NAME judge.${name} COMMAND ${CMAKE_COMMAND} -E echo "skipped: needs ${shared}")
  endif()
  set_tests_properties(judge.${name} PROPERTIES LABELS ${label} SKIP_REGULAR_EXPRESSION "^skipped: ")
endfunction()

foreach(kind routes live agents)
  tusk_add_judge(cases.${kind} check-cases quick cases/${kind}/*.json)
endforeach()
tusk_add_judge(sample check-routes quick data/iron-harvest/mp_2p_01.*.tsv data/grids/den520d.*.tsv)

foreach(body r0 r0.5 r2 box)
  tusk_add_judge(iron-harvest.${body} check-routes long data/iron-harvest/*.${body}.tsv)
endforeach()
tusk_add_judge(grids check-routes long data/grids/*.tsv)
tusk_add_judge(cities check-routes long data/cities/*.tsv)
tusk_add_judge(levels check-levels long data/levels/*.tsv)
