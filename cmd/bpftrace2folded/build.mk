bpftrace2folded_LIBRARIES := -lyajl
