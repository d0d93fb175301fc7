// Keeps Wine's desktop process running. Otherwise the linker starts one, which inherits its stderr,
// and rustc waits for ever for that pipe to close.

#include <stdio.h>
#include <windows.h>

int main(void) {
    GetDesktopWindow();
    puts("ready");
    fflush(stdout);
    Sleep(INFINITE);
    return 0;
}
