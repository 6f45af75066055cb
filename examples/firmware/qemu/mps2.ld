/* QEMU's mps2-an500, as if it had flash and only `ram_kib` of RAM. Link with --defsym=ram_kib=N. */
MEMORY {
  flash (rx) : ORIGIN = 0x00000000, LENGTH = 4M
  ram (rw) : ORIGIN = 0x60000000, LENGTH = 16M
}

ENTRY(reset)
timer = 0x40000000;
system_tick = 0xe000e010;
save_area_start = 0x20000000;
sample_area = 0x20100000;
ram_end = ORIGIN(ram) + ram_kib * 1024;

SECTIONS {
  .text : {
    KEEP(*(.vectors))
    *(.text .text.* .rodata .rodata.*)
    . = ALIGN(4);
    constructors_start = .;
    KEEP(*(SORT(.init_array.*) .init_array))
    constructors_end = .;
  } > flash

  /* First in RAM, so that running off its end is a fault. */
  .stack (NOLOAD) : {
    . += 8K;
    stack_top = .;
  } > ram

  .data : ALIGN(16) {
    data_start = .;
    *(.data .data.*)
    data_end = .;
  } > ram AT > flash
  data_in_flash = LOADADDR(.data);

  .bss (NOLOAD) : {
    *(.bss .bss.* COMMON)
    statics_end = .;
  } > ram AT > ram

  /DISCARD/ : { *(.ARM.exidx*) }
}
