/* Where the program's own files are, in a build tree or installed. The strings live as long as the process. */
#pragma once

const char *paths_program(void);
const char *paths_bench(void);
const char *paths_harness(void); /* holds kinds/, with each kind's generic kernels */
const char *paths_plots(void);
const char *paths_results(void);
const char *paths_fetched_cuda(void); /* the parts of CUDA that bootstrap fetched; it may not exist */
const char *paths_references(void);   /* the catalog's CPU references, as one shared object */
