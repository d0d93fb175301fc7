// The little that Rust's programs need from Microsoft's static C runtime, which is not free to fetch.

typedef void (*Callback)(void *, unsigned long, void *);

int _fltused;
unsigned long _tls_index;
void *type_info_vtable[1] __asm__("\"??_7type_info@@6B@\"");

// The linker sorts these sections by name, so they enclose the program's own.
__attribute__((section(".tls"))) char tls_start = 0;
__attribute__((section(".tls$ZZZ"))) char tls_end = 0;
__attribute__((section(".CRT$XLA"))) const Callback first_callback = 0;
__attribute__((section(".CRT$XLZ"))) const Callback last_callback = 0;

const void *const _tls_used[5] = {&tls_start, &tls_end, &_tls_index, &first_callback + 1, 0};

__asm__(".text\n.globl __chkstk\n__chkstk: jmp ___chkstk_ms");

int _DllMainCRTStartup(void) { return 1; }
