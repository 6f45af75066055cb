// Linked directly into every program that uses a cart's library. A linker would take the first of
// two carts from their archives and drop the other in silence; this way it stops, and says why.
extern "C" const char a_program_can_link_only_one_cartwright_cart = 0;
