/* Starts `main` on qemu's model of the MPS2 board with a Cortex-M4, without a C library:
 *   arm-none-eabi-gcc … -ffreestanding -nostdlib -Wl,--section-start=.vectors=0,--entry=reset board.c …
 *   qemu-system-arm -M mps2-an386 -nodefaults -display none -no-reboot -serial file:printed -kernel a.out
 */
#include <stddef.h>
#include <stdint.h>

#define REGISTER(address) (*(volatile uint32_t *)(address))

int main(void);

void print_char(char c) { REGISTER(0x40004000) = c; }

void *memset(void *to, int byte, size_t n) {
  while (n--) ((char *)to)[n] = byte;
  return to;
}

void *memcpy(void *to, const void *from, size_t n) {
  while (n--) ((char *)to)[n] = ((const char *)from)[n];
  return to;
}

/* Asks for a restart, at which qemu exits. */
static void stop(void) {
  for (;;) REGISTER(0xE000ED0C) = 0x05FA0004;
}

void reset(void) {
  REGISTER(0xE000ED88) = 0xF << 20; /* switches the floating-point unit on */
  REGISTER(0x40004008) = 1;         /* and the serial port */
  __asm__ volatile("dsb; isb" ::: "memory");
  main();
  stop();
}

/* The top of the stack, where to start, and what to do on either kind of fault. */
__attribute__((used, section(".vectors"))) static void (*const vectors[])(void) = {(void (*)(void))0x20400000, reset, stop, stop};
