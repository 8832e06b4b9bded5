$(BUILD)/src/games/script/compile/native/cc.o: src/games/script/compile/runtime/values.h \
    src/games/script/compile/runtime/abi.h
