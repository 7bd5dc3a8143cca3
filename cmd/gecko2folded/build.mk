gecko2folded_LIBRARIES := -lyajl
