/* Rust's standard library takes this function from bcryptprimitives.dll, which wine 8 lacks. */
#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI
ProcessPrng(BYTE *bytes, SIZE_T count)
{
   return RtlGenRandom(bytes, (ULONG)count);
}
