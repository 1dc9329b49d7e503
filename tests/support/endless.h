/* Every way that a model has of never ending. */
#pragma once

typedef struct {
    const char *name, *text;
} EndlessModel;

static const EndlessModel endless_models[] = {
    {"events", "GENERATE 1\nTERMINATE\nSTART 1\n"},
    {"zero-time jumps", "GENERATE 1\nAgain TRANSFER ,Again\nSTART 1\n"},
    {"WHILE in a block", "PROCEDURE Spin() BEGIN\nWHILE (1) DO Turns = 1;\nRETURN 1;\nEND;\n"
                         "GENERATE 1\nADVANCE (Spin())\nTERMINATE 1\nSTART 1\n"},
    {"GOTO in a command", "PROCEDURE Spin() BEGIN\nAgain: Turns = 1;\nGOTO Again;\nEND;\n"
                          "Never EQU (Spin())\nGENERATE 1\nTERMINATE 1\nSTART 1\n"},
    {"experiment", "EXPERIMENT Spin() BEGIN\nWHILE (1) DO DoCommand(\"RESET\");\nEND;\n"
                   "CONDUCT Spin()\n"},
    {"recursion", "PROCEDURE Fork(Depth) BEGIN\nIF (Depth = 0) THEN RETURN 1;\n"
                  "RETURN Fork(Depth-1) + Fork(Depth-1);\nEND;\n"
                  "GENERATE 1\nADVANCE (Fork(60))\nTERMINATE 1\nSTART 1\n"},
    {"a trace", "GENERATE 1\nTRACE\nAgain TRANSFER ,Again\nSTART 1\n"},
    {"integration", "Angle INTEGRATE (Rate)\nRate INTEGRATE (0-Angle)\nAngle EQU 1\nRate EQU 0\n"
                    "GENERATE 1e15\nTERMINATE 1\nSTART 1\n"},
};
