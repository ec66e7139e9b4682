// It need only compile: every public header, after the system headers whose macros take common
// words, and with those macros left as they were.
#include <type_traits>

#ifdef _WIN32
#include <windows.h>
#else
#include <X11/Xlib.h>
#include <X11/Xutil.h>
static_assert(std::is_same_v<Status, int>);
#endif

#include "all_public_headers.h"

#ifndef _WIN32
static_assert(std::is_same_v<Status, int> && Convex == 2);
#endif
static_assert(tusk::UpdateStatus::kFound != tusk::UpdateStatus::kPartial);
static_assert(std::is_constructible_v<tusk::Body, tusk::ConvexBody>);
