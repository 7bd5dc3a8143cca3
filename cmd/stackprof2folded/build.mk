stackprof2folded_LIBRARIES := -lyajl
