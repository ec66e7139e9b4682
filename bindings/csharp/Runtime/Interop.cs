// What the generated declarations in Native.cs rest on: the library's name, handles and errors.
using System;
using System.Runtime.InteropServices;
using Microsoft.Win32.SafeHandles;

namespace Tusk
{
    /// <summary>A call has failed. If it was refused, nothing has changed.</summary>
    public sealed class TuskException : Exception
    {
        public TuskException(string message) : this(message, ErrorKind.Failed) { }
        public TuskException(string message, ErrorKind kind) : base(message) { Kind = kind; }

        public ErrorKind Kind { get; }
    }

    static unsafe partial class Native
    {
#if TUSK_STATIC || (!UNITY_EDITOR && (UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS || UNITY_WEBGL))
        const string Library = "__Internal";  // The static library is linked into the game itself.
#else
        const string Library = "tusk_c";
#endif
        const CallingConvention Cdecl = CallingConvention.Cdecl;
        const UnmanagedType Utf8 = UnmanagedType.LPUTF8Str;

        static void Check(int result, Error* error)
        {
            if (result != 0) throw new TuskException(Text(error->Message), (ErrorKind)result);
        }

        // Most are empty, and those allocate nothing.
        public static string Text(byte* text) => *text == 0 ? "" : Marshal.PtrToStringUTF8((IntPtr)text);

        // Debian's Mono cannot run what the .NET compiler makes of pinning or indexing a ReadOnlySpan.
        public static ref T First<T>(ReadOnlySpan<T> items) => ref MemoryMarshal.GetReference(items);

        public static int Flag(bool value) => value ? 1 : 0;
        public static nuint SizeOf<T>() where T : unmanaged => (nuint)sizeof(T);
        public static ReadOnlySpan<T> Span<T>(T* items, nuint count) where T : unmanaged => new(items, (int)count);
    }

    sealed class ServiceHandle : SafeHandleZeroOrMinusOneIsInvalid
    {
        public ServiceHandle() : base(true) { }

        protected override bool ReleaseHandle()
        {
            Native.tusk_service_destroy(handle);
            return true;
        }
    }

    sealed class BodyHandle : SafeHandleZeroOrMinusOneIsInvalid
    {
        public BodyHandle() : base(true) { }

        protected override bool ReleaseHandle()
        {
            Native.tusk_body_destroy(handle);
            return true;
        }
    }

    sealed class ConfigHandle : SafeHandleZeroOrMinusOneIsInvalid
    {
        public ConfigHandle() : base(true) { }

        public static ConfigHandle Parse(string toml)
        {
            Native.ConfigCreate(toml, out ConfigHandle config);
            return config;
        }

        protected override bool ReleaseHandle()
        {
            Native.tusk_config_destroy(handle);
            return true;
        }
    }

    // A list of names as C strings, for the length of one call.
    readonly unsafe struct NameList : IDisposable
    {
        public readonly Native.Names Names;

        public NameList(params string[] names)
        {
            Names = default;
            if (names == null || names.Length == 0) return;
            Names.Items = (byte**)Marshal.AllocCoTaskMem(names.Length * sizeof(byte*));
            foreach (string name in names) Names.Items[Names.Count++] = (byte*)Marshal.StringToCoTaskMemUTF8(name);
        }

        public void Dispose()
        {
            for (nuint i = 0; i < Names.Count; i++) Marshal.FreeCoTaskMem((IntPtr)Names.Items[i]);
            Marshal.FreeCoTaskMem((IntPtr)Names.Items);
        }
    }

    // Ahead-of-time compilers, such as Unity's, look for an attribute of this name on a callback.
    [AttributeUsage(AttributeTargets.Method)]
    sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type signature) { }
    }
}
