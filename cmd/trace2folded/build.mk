trace2folded_LIBRARIES := -lyajl
