# The program as another engine version would be, as far as the broker can tell.
OTHER_ENGINE := $(BUILD)/tests/cluster/other-engine
export OTHER_ENGINE_PROGRAM := $(abspath $(OTHER_ENGINE))

$(OTHER_ENGINE): src/runtime/cluster/broker/message.c tests/cluster/other_engine.h $(BUILD)/src/main.o $(LIBRARY)
	@mkdir -p $(@D)
	@$(LINK) $(LANGUAGE) -include tests/cluster/other_engine.h $(filter-out %.h,$^) $(PACKAGE_LIBS) -o $@

$(BUILD)/tests/cluster/run: | $(OTHER_ENGINE)
