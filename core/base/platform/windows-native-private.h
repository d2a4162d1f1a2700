/* A documented call of ntdll, which MinGW's headers lack. */
#pragma once

#include <windows.h>
#include <winternl.h>

DECLSPEC_IMPORT NTSTATUS NTAPI NtReadFile(HANDLE file, HANDLE event, PIO_APC_ROUTINE routine,
                                          void *context, IO_STATUS_BLOCK *outcome, void *to,
                                          ULONG length, LARGE_INTEGER *offset, ULONG *key);
