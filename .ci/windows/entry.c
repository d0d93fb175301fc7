// Where a program starts. It has a file of its own, since a DLL has no `main`.

int main(int, char **);
void exit(int);

// Rust asks Windows for the arguments itself.
void mainCRTStartup(void) { exit(main(0, 0)); }

int _crt_atexit(void (*)(void));

int atexit(void (*callback)(void)) { return _crt_atexit(callback); }
