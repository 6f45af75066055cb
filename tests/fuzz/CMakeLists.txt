# NAME_fuzz.cpp becomes a libFuzzer program, NAME_fuzz. The libraries are instrumented too, so this
# needs a build folder of its own; see docs/fuzzing.md.
set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
foreach(part lua machine cart syntax ir opt emit)
  target_compile_options(cartwright_${part} PUBLIC ${sanitizers} -fsanitize=fuzzer-no-link -O1
                                                   -gline-tables-only -D_GLIBCXX_ASSERTIONS)
  target_link_options(cartwright_${part} PUBLIC ${sanitizers})
endforeach()

function(cartwright_fuzzer name library)
  add_executable(${name}_fuzz ${name}_fuzz.cpp)
  target_link_libraries(${name}_fuzz PRIVATE ${library})
  target_link_options(${name}_fuzz PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers ${name}_fuzz)
endfunction()

add_custom_target(fuzzers)
cartwright_fuzzer(cart cartwright_cart)
cartwright_fuzzer(compression cartwright_cart)
cartwright_fuzzer(compiler cartwright_emit)
cartwright_fuzzer(print cartwright_machine)
cartwright_fuzzer(synth cartwright_machine)
