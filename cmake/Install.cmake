install(TARGETS cartwright)
install(DIRECTORY ${RESOURCES} DESTINATION lib USE_SOURCE_PERMISSIONS)

# The pages are installed side by side and without the sources. So a link between them loses its
# folder, and a link to a source file becomes plain text.
file(GLOB pages CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} docs/*.md)
foreach(page ${pages} CONTRIBUTING.md)
  file(READ ${page} text)
  string(REGEX REPLACE "\\]\\((docs|\\.\\.)/([A-Za-z]+\\.md)" "](\\2" text "${text}")
  string(REGEX REPLACE "\\[([^][]*)\\]\\(\\.\\./[^)]*\\)" "\\1" text "${text}")
  file(WRITE ${PROJECT_BINARY_DIR}/relinked/${page} "${text}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
  install(FILES ${PROJECT_BINARY_DIR}/relinked/${page} DESTINATION share/doc/cartwright)
endforeach()
install(DIRECTORY docs/ DESTINATION share/doc/cartwright PATTERN *.md EXCLUDE)
install(FILES LICENSE DESTINATION share/doc/cartwright RENAME copyright)
install(DIRECTORY licenses DESTINATION share/doc/cartwright)
# The manual page and the shell completions. Debian's Zsh looks for a package's in a second place.
install(DIRECTORY share/ DESTINATION share)
install(FILES share/zsh/site-functions/_cartwright DESTINATION share/zsh/vendor-completions)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(CartwrightConfigVersion.cmake COMPATIBILITY SameMajorVersion
                                 ARCH_INDEPENDENT)
install(FILES cmake/CartwrightConfig.cmake ${PROJECT_BINARY_DIR}/CartwrightConfigVersion.cmake
        DESTINATION lib/cmake/Cartwright)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Cartwright project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Ahead-of-time compiler for PICO-8 carts")
set(CPACK_PACKAGE_DESCRIPTION "Compiles a cart to one native executable, web page or libretro core.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What a cart is linked with, and what it opens a window with.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6-dev, libstdc++-12-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libsdl2-2.0-0)
include(CPack)
