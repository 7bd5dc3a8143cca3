foldmap_LIBRARIES := -lyajl
