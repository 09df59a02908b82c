// size_t and ptrdiff_t are built into NVRTC.
#pragma once
