// What a HIP program calls before main, so that its host code runs without HIP's library.
void **__hipRegisterFatBinary(void) { return 0; }
void __hipRegisterFunction(void) {}
void __hipUnregisterFatBinary(void) {}

// Stands for the rest of HIP, and for the code of the device.
void *absent;
