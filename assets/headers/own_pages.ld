/* Gives each static variable of a simulated program pages of its own. The simulator can then
   protect the host's stand-in for a __device__ variable, and nothing else. Needs -fdata-sections. */
SECTIONS { .own_pages.data : SUBALIGN(4096) { *(.data._Z*) . = ALIGN(4096); } } INSERT AFTER .data;
SECTIONS { .own_pages.bss : SUBALIGN(4096) { *(.bss.*) . = ALIGN(4096); } } INSERT AFTER .bss;
