System.Console.WriteLine(Encoding.Wire.DeltaMaxSize == 1 ? "done" : "wrong");
