// The first release's C test, built with that release's header: a program that is not rebuilt.
#define main RunAll
#include "tests/fixtures/release-1/c_api_test.c"  // NOLINT(bugprone-suspicious-include)
#undef main

// All but TestStructsThatHaveGrown, whose made-up later field has since become a real one.
int main(void) {
  TestRequests();
  TestGoalsAndSmallQueries();
  TestProfiles();
  TestEdits();
  TestMaps();
  TestAgents();
  TestMisuse();
  printf("the C API of tusk %s holds\n", tusk_version());
  return 0;
}
