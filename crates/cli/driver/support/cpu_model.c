// What __builtin_cpu_supports, __builtin_cpu_is and target_clones read. clang addresses these as the
// image's own, so each image has a copy of what libSystem has found out.

unsigned __cpu_model[4] = {0}, __cpu_features2[3] = {0};

void objrun_copy_cpu_model(unsigned model[4], unsigned more_features[3]);

__attribute__((constructor)) int __cpu_indicator_init(void) {
    if (!__cpu_model[0]) objrun_copy_cpu_model(__cpu_model, __cpu_features2);
    return 0;
}
