#pragma once

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <shlobj.h>

// Ordinary words, which the sources that are joined to these may use.
#undef near
#undef far
