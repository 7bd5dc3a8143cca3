speedscope2folded_LIBRARIES := -lyajl
