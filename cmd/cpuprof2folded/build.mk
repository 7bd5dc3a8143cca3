cpuprof2folded_LIBRARIES := -lyajl
