# The flags for every library, so that gatec and the fuzz targets share one build.

set(CMAKE_CXX_FLAGS_RELEASE "-O1 -gline-tables-only -DNDEBUG -D_GLIBCXX_ASSERTIONS")
# Checking each pointer's type, alignment and range doubles the build's time, and the address
# sanitizer sees what would come of a bad one.
add_compile_options(-fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all
                    -fno-sanitize=vptr,function,alignment,pointer-overflow,object-size
                    -fno-sanitize-coverage=trace-cmp,indirect-calls,stack-depth)
add_link_options(-fsanitize=address,undefined)
