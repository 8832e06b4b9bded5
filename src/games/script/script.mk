$(BUILD)/src/games/script/bundled.o: $(wildcard src/games/script/bundled/*.lua)

# A turn makes dozens of tiny calls into the Lua library, and each would otherwise take an extra jump.
$(BUILD)/src/games/script/%.o: COMPILE += -fno-plt
